/** Commas count only as thousands separators: "1,5" is refused, not read as 15. */
const NUMBER = /^-?(\d{1,3}(,\d{3})+|\d*)(\.\d+)?(e\d+)?$/i;

const written = (value: number): string => value.toLocaleString('en-US', { maximumFractionDigits: 6 });

/** The number that was typed, or a sentence that says why it won't do. */
export function readNumber(
  typed: string,
  { label, min, max, whole }: { label: string; min: number; max: number; whole?: boolean },
): number | string {
  const text = typed.trim();
  const value = text !== '' && NUMBER.test(text) ? Number(text.replaceAll(',', '')) : Number.NaN;
  if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
  return `${label} takes a ${whole ? 'whole ' : ''}number from ${written(min)} to ${written(max)}, not “${text}”.`;
}
