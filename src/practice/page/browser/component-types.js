/** Discord's numbers for the kinds of component. The page has no bundler, so it cannot import the library's. */
export const Type = /** @type {const} */ ({
  row: 1,
  button: 2,
  textInput: 4,
  section: 9,
  text: 10,
  gallery: 12,
  file: 13,
  separator: 14,
  container: 17,
  radioGroup: 21,
  checkboxGroup: 22,
  checkbox: 23,
});
