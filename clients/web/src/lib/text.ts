/** Turns an id into a label: "end_turn" reads "End turn". */
export function humanize(id: string): string {
  const words = id.replace(/[_-]/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A rule system's label. A few letters and a number are an abbreviation with its edition: "abc2" reads "ABC 2". */
export function rulesName(id: string): string {
  return /^[a-z]{2,4}\d+$/.test(id) ? id.toUpperCase().replace(/\d+/, " $&") : humanize(id);
}

/** A label as it reads within a sentence: "End turn" reads "end turn". An abbreviation stays as it is. */
export function inSentence(label: string): string {
  return /^\p{Lu}{2}/u.test(label) ? label : label.charAt(0).toLowerCase() + label.slice(1);
}

export function signed(value: number): string {
  return value < 0 ? `−${-value}` : `+${value}`;
}

/** Writes a count with its noun: "Actions" reads "1 action" or "3 actions". An abbreviation stays as it is. */
export function counted(value: number, plural: string): string {
  if (plural === plural.toUpperCase()) return `${value} ${plural}`;
  return `${value} ${(value === 1 ? plural.replace(/([^su])s$/, "$1") : plural).toLowerCase()}`;
}

/** A time in seconds, or in minutes if it is a whole number of them. */
export function duration(seconds: number): string {
  return seconds % 60 === 0 ? counted(seconds / 60, "minutes") : counted(seconds, "seconds");
}

export const formatTime = (time: string) => new Date(time).toLocaleTimeString();

export const formatDateTime = (time: string | number) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
