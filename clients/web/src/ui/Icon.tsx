const STROKES = {
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  cards: "M3 5h8v6H3zM13 5h8v6h-8zM3 13h8v6H3zM13 13h8v6h-8z",
  story: "M4 5h16v11H10l-4 4v-4H4zM8 9h8M8 12h5",
  sheet: "M12 4a4 4 0 100 8 4 4 0 000-8zM4 20c1-6 15-6 16 0",
  rulings: "M12 4v16M7 20h10M5 7h14M5 7l-3 7h6zM19 7l-3 7h6z",
  seats: "M9 5a3 3 0 100 6 3 3 0 000-6zM2 19c1-6 13-6 14 0M19 7v6M16 10h6",
  sound: "M4 10v4h4l5 4V6l-5 4zM16 9c2 2 2 4 0 6M19 6c3 4 3 8 0 12",
  muted: "M4 10v4h4l5 4V6l-5 4zM17 10l4 4M21 10l-4 4",
  notes: "M9 17V6l10-2v11M9 17a2.5 2.5 0 11-5 0 2.5 2.5 0 015 0zM19 15a2.5 2.5 0 11-5 0 2.5 2.5 0 015 0z",
  noNotes: "M9 17V9M11 5.6L19 4v11M9 17a2.5 2.5 0 11-5 0 2.5 2.5 0 015 0zM3 3l18 18",
  point: "M12 21c-9-9-6-17 0-17s9 8 0 17zM12 8a2 2 0 100 4 2 2 0 000-4z",
  arrow: "M4 12h16M14 6l6 6-6 6",
  undo: "M9 5L4 10l5 5M4 10h10c8 0 8 9 0 9h-3",
  redo: "M15 5l5 5-5 5M20 10H10c-8 0-8 9 0 9h3",
  close: "M6 6l12 12M18 6L6 18",
  zoomIn: "M12 5v14M5 12h14",
  zoomOut: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  start: "M6 5v14M18 5l-9 7 9 7z",
  back: "M15 5l-7 7 7 7",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  forward: "M9 5l7 7-7 7",
  end: "M18 5v14M6 5l9 7-9 7z",
  link: "M10 14a4 4 0 006 0l3-3a4 4 0 00-6-6l-1 1M14 10a4 4 0 00-6 0l-3 3a4 4 0 006 6l1-1",
  why: "M12 3a9 9 0 100 18 9 9 0 000-18zM9.5 9.5a2.5 2.5 0 114 2c-1 .7-1.5 1.2-1.5 2.3M12 17v.01",
  report: "M4 20h16M7 16v-5M12 16V5M17 16V9",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  replay: "M4 5v5h5M4.5 10a8 8 0 111 6.5M12 8v4.5l3 2",
  verified: "M12 3l7 3v6c0 4-3 7-7 9-4-2-7-5-7-9V6zM9 12l2 2 4-4",
  failed: "M12 3l7 3v6c0 4-3 7-7 9-4-2-7-5-7-9V6zM12 8v5M12 16v.01",
  fog: "M7 13a4 4 0 01.5-8 5 5 0 019.5 1.5 3.3 3.3 0 010 6.5zM4 17h16M7 21h10",
  share: "M12 15V4M8 8l4-4 4 4M7 11H5v9h14v-9h-2",
  copy: "M9 9h11v11H9zM15 9V4H4v11h5",
  trophy: "M8 4h8v6a4 4 0 01-8 0zM8 6H4c0 4 2 5 4 5M16 6h4c0 4-2 5-4 5M12 14v6M8 20h8",
  flag: "M6 21V4h12l-3 4 3 4H6",
};

export type IconName = keyof typeof STROKES;

/** `Icon` draws a line icon. It is hidden from screen readers, so its control needs a label. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}
