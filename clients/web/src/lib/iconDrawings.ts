/** Loads the drawings of the icons that a page shows, and no others. */
import type { Signal } from "@preact/signals";
import { batch, signal } from "@preact/signals";
import { staticPath } from "./serverPath";

/** The server's limit for one request. */
const MOST_AT_ONCE = 64;
const RETRY_AFTER = 5000;

/** An exported replay has no server, and holds its icons itself. */
const embedded: Record<string, string> | null = JSON.parse(document.getElementById("icons")?.textContent ?? "null");
const drawings = new Map<string, Signal<string | undefined>>();
const wanted: string[] = [];

/** An icon's SVG path, in a box 512 units wide. Whatever reads it before it has loaded is drawn again then. */
export function drawingOf(written = ""): string | undefined {
  const name = written
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, "-");
  if (!/^[a-z0-9-]+$/.test(name)) return undefined;
  if (!drawings.has(name)) {
    drawings.set(name, signal(embedded?.[name]));
    if (!embedded && wanted.push(name) === 1) setTimeout(loadWanted);
  }
  return drawings.get(name)?.value;
}

function loadWanted(): void {
  wanted.sort();
  while (wanted.length > 0) void load(wanted.splice(0, MOST_AT_ONCE));
}

async function load(names: string[]): Promise<void> {
  try {
    const response = await fetch(staticPath(`icons/${names}`));
    if (!response.ok) throw new Error(response.statusText);
    const loaded: Record<string, string> = await response.json();
    batch(() => {
      for (const [name, drawing] of drawings) if (Object.hasOwn(loaded, name)) drawing.value = loaded[name];
    });
  } catch {
    setTimeout(load, RETRY_AFTER, names);
  }
}
