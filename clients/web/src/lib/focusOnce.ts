/** A `ref` that focuses an input as it appears. It is always the same function, so drawing again does not call it. */
export const focusOnce = (input: HTMLInputElement | null) => input?.focus();
