
/** Follows the reader's light or dark setting, and gives a button that overrides it. */
function themeButton() {
  const root = document.documentElement;
  const setDark = (dark) => {
    root.classList.toggle("dark", dark);
    made.setAttribute("aria-pressed", dark);
  };
  const made = button("plain", () => setDark(!root.classList.contains("dark")), "Dark");
  made.id = "theme";
  const darkDesktop = matchMedia("(prefers-color-scheme: dark)");
  darkDesktop.addEventListener("change", () => setDark(darkDesktop.matches));
  setDark(darkDesktop.matches);
  return made;
}
