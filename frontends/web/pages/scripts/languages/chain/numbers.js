// Probabilities as a class would write them.

const MANY = new Intl.NumberFormat("en", {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 2,
});
/** English has no everyday word for a thousand trillion. */
const BEYOND_WORDS = 1e15;

/** With two digits that count, as in 0.37 or 0.0042. @param {number} chance */
export const decimal = (chance) => chance.toLocaleString("en", { maximumSignificantDigits: 2 });

/** Such as "3.2 million". @param {number} count */
export function roughly(count) {
  if (count < 1e6) return decimal(count);
  if (count < BEYOND_WORDS) return MANY.format(count);
  return `10${[...String(Math.round(Math.log10(count)))].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("")}`;
}
