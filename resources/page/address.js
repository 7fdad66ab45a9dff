
/** The reader's place, as fields after the address's "#". */
const Address = {
  read: () => new URLSearchParams(location.hash.slice(1)),

  write(fields) {
    try {
      history.replaceState(null, "", `#${new URLSearchParams(fields)}`);
    } catch {
      // A frame's srcdoc has no address of its own.
    }
  },

  follow(onChange) {
    addEventListener("hashchange", () => onChange(Address.read()));
  },
};
