/** Takes a computed colour, in whichever space the page wrote it. */
export function isLight(colour: string): boolean {
  const [first = 0, second = 0, third = 0] = (colour.match(/[ (][\d.]+/g) ?? []).map(
    (text) => +text.slice(1),
  );
  if (/^okl/.test(colour)) return first > 0.6;
  if (/^l/.test(colour)) return first > 54;
  return 0.3 * first + 0.59 * second + 0.11 * third > (/^rgb/.test(colour) ? 128 : 0.5);
}
