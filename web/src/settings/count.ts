// The twin of scenarios/count.go. scenarios/testdata/counts.json holds the two together.

export type Parsed<T> = { value: T } | { problem: string };

const COUNT = /^(-?)(\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?(?:,?([km])|e\+?(\d{1,3}))?$/;

/** Reads 100000, 100,000, 100_000, 1e5 and 100k alike. */
export function parseCount(text: string): Parsed<number> {
  const match = COUNT.exec(
    text
      .trim()
      .toLowerCase()
      .replace(/[_ \u00a0\u202f]/g, ","),
  );
  if (!match) return { problem: "is not a number" };
  const [, sign = "", whole = "", fraction = "", suffix, power] = match;
  if (!suffix && !power && fraction.length === 3) {
    return { problem: "is ambiguous, because a dot can be a decimal point or a thousands separator" };
  }
  const exponent = suffix ? (suffix === "k" ? 3 : 6) : Number(power ?? 0);
  if (fraction.replace(/0+$/, "").length > exponent) return { problem: "is not a whole number" };
  // Adding zero turns -0 into 0.
  return { value: Number(`${sign}${whole.replace(/,/g, "")}.${fraction}0e${exponent}`) + 0 };
}

/** Writes a count in plain digits, so that two spellings compare. Any other text stays. */
export function plainCount(text: string): string {
  const count = parseCount(text);
  return "value" in count ? String(count.value) : text;
}

/** Whether two texts are one value of a flag. Go prints the durations 1us and 1m as 1µs and 1m0s. */
export function areSameValue(one: string, other: string): boolean {
  const plain = (text: string): string =>
    plainCount(text.replace(/µs$/, "us").replace(/(\d[hm])(0[ms])+$/, "$1"));
  return plain(one) === plain(other);
}
