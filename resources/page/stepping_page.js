
// The page of one conversion.

const stepper = new Stepper();
byId("switches").append(themeButton());
fill("versions", pageData.versions ?? "");
stepper.open(pageData, (stops) => stops.inAddress(Address.read()) ?? stops.nearest(pageData.start));
stepper.onMoved = (stop) => Address.write(stepper.stops.addressOf(stop));
Address.follow((fields) => stepper.goTo(stepper.stops.inAddress(fields)));
