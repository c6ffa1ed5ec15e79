/** Takes secrets out of the address bar and keeps them: a seat for each tab, and one to come back to. */
import { isTv } from "./table/screen";

const HOST_KEY = "counterturn.host";
const seatOf = (table: string) => `counterturn.seat.${table}`;
const invitationTo = (table: string) => `counterturn.invitation.${table}`;
const gmOf = (table: string) => `counterturn.gm.${table}`;

function takeFragment(): string {
  const fragment = location.hash.slice(1);
  if (fragment) history.replaceState(null, "", location.pathname + location.search);
  return fragment;
}

export function claimHostKey(): string | null {
  const key = takeFragment().match(/^host=(.+)/)?.[1];
  if (key) keepHostKey(decodeURIComponent(key));
  return hostKey();
}

export function hostKey(): string | null {
  return localStorage.getItem(HOST_KEY);
}

export function keepHostKey(key: string): void {
  localStorage.setItem(HOST_KEY, key);
}

/** An invitation is kept for this tab, until it is used or a seat's link is opened. */
export function claimInvitation(table: string): string | null {
  const secret = location.hash.match(/^#join=(.+)/)?.[1];
  if (secret) {
    takeFragment();
    sessionStorage.setItem(invitationTo(table), secret);
  } else if (location.hash) forgetInvitation(table);
  return sessionStorage.getItem(invitationTo(table));
}

export function forgetInvitation(table: string): void {
  sessionStorage.removeItem(invitationTo(table));
}

/** A TV never falls back on the GM's seat, which would show the room every secret. */
export function claimSeat(table: string): string | null {
  const secret =
    takeFragment() ||
    sessionStorage.getItem(seatOf(table)) ||
    (!isTv && localStorage.getItem(gmOf(table))) ||
    localStorage.getItem(seatOf(table));
  if (secret) sessionStorage.setItem(seatOf(table), secret);
  return secret;
}

/** The GM's seat is kept apart, so that trying a player's link does not replace it. */
export function rememberSeat(table: string, secret: string, isGm: boolean): void {
  localStorage.setItem(isGm ? gmOf(table) : seatOf(table), secret);
}

export function forgetSeat(table: string, secret: string): void {
  for (const name of [gmOf(table), seatOf(table)]) {
    if (localStorage.getItem(name) === secret) localStorage.removeItem(name);
  }
}
