/** Takes secrets out of the address bar and keeps them: a seat for each tab, and every seat that this browser has. */

import { isTv } from "../lib/screen";
import type { SeatView, Wish } from "../wire/types";

const HOST_KEY = "counterturn.host";
const tabsSeat = (table: string) => `counterturn.seat.${table}`;
const invitationTo = (table: string) => `counterturn.invitation.${table}`;
const wishAt = (table: string) => `counterturn.wish.${table}`;

/** The word in each role's storage keys. Every seat has its own key, and a new tab prefers the earlier role. */
const KINDS = { gm: "gm", player: "seat", spectator: "watch" };
const STORED_SEAT = /^counterturn\.(gm|seat|watch)\.([\w-]+)/;

export interface StoredSeat {
  table: string;
  secret: string;
}

function takeFragment(): string {
  const fragment = location.hash.slice(1);
  if (fragment) history.replaceState(null, "", location.pathname + location.search);
  return fragment;
}

/** The host key in the address, which is yet to be tried. */
export function offeredHostKey(): string | null {
  const key = takeFragment().match(/^host=(.+)/)?.[1];
  return key ? new URLSearchParams(`key=${key.replaceAll("+", "%2B")}`).get("key") : null;
}

export function hostKey(): string | null {
  return localStorage.getItem(HOST_KEY);
}

/** Stores the host key. Call it only once the server has accepted that. */
export function storeHostKey(key: string): void {
  localStorage.setItem(HOST_KEY, key);
}

/** An invitation is kept for this tab, until it is used or a seat's link is opened. */
export function takeInvitation(table: string): string | null {
  const secret = location.hash.match(/^#join=(.+)/)?.[1];
  if (secret) {
    takeFragment();
    sessionStorage.setItem(invitationTo(table), secret);
  } else if (location.hash) forgetInvitation(table);
  return (
    sessionStorage.getItem(invitationTo(table)) ?? (location.hash ? null : (storedWish(table)?.invitation ?? null))
  );
}

export function forgetInvitation(table: string): void {
  sessionStorage.removeItem(invitationTo(table));
}

export interface StoredWish {
  invitation: string;
  wish: Wish;
}

/** What this browser has asked of an invitation and not yet been answered. All its tabs wait for the same. */
export function storedWish(table: string): StoredWish | null {
  return JSON.parse(localStorage.getItem(wishAt(table)) ?? "null");
}

export function storeWish(table: string, kept: StoredWish | null): void {
  if (kept) localStorage.setItem(wishAt(table), JSON.stringify(kept));
  else localStorage.removeItem(wishAt(table));
}

/** The seat for this tab: the one in the address, or else its last, or else the best that the browser has. */
export function takeSeatSecret(table: string): string | null {
  const kept = storedSeats().filter((seat) => seat.table === table);
  const secret = takeFragment() || sessionStorage.getItem(tabsSeat(table)) || kept.at(isTv ? -1 : 0)?.secret;
  if (secret) sessionStorage.setItem(tabsSeat(table), secret);
  return secret ?? null;
}

/** Every seat that this browser has, the GM's first and a spectator's last. */
export function storedSeats(): StoredSeat[] {
  return Object.keys(localStorage)
    .sort()
    .flatMap((name) => {
      const table = name.match(STORED_SEAT)?.[2];
      return table ? [{ table, secret: localStorage.getItem(name) ?? "" }] : [];
    });
}

/**
 * Stores a secret that the server has accepted. A TV is given the spectator's seat for any secret, so it stores none.
 * Nor is a delayed seat's stored: it may see everything, and a TV that is opened later must not pick it up.
 */
export function storeSeat(table: string, secret: string, { id, role, delay }: SeatView): void {
  if (id === "spectator" || delay) return;
  forgetSeat(table, secret);
  localStorage.setItem(`counterturn.${KINDS[role]}.${table}${role === "gm" ? "" : `.${id}`}`, secret);
}

export function forgetSeat(table: string, secret: string): void {
  for (const name of Object.keys(localStorage)) {
    if (name.match(STORED_SEAT)?.[2] === table && localStorage.getItem(name) === secret) localStorage.removeItem(name);
  }
}
