export const sameJson = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

export type JsonObject = Record<string, unknown>;

export function without<Value>(record: Record<string, Value>, key: string): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).filter(([other]) => other !== key));
}

/** A number that stands for a value, to tell later whether it is still the same. It is FNV-1a, of the JSON. */
export function fingerprint(value: unknown): number {
  let hash = 0x811c9dc5;
  for (const letter of JSON.stringify(value ?? null)) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return hash;
}
