/** Works dice out from their key, as docs/log.md lays down. Plain http has no `crypto.subtle`. */

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Reveal, Roll } from "../wire/types";

const WORDS = 2 ** 32;

export function matchesCommitment(key: string, commitment: string): boolean {
  return /^[0-9a-f]{64}$/.test(key) && bytesToHex(sha256(hexToBytes(key))) === commitment;
}

/** `deriveFace` gives the face that a revealed key yields for the die with this number. */
export function deriveFace({ key, nonce }: Reveal, number: number, sides: number): number {
  if (!(sides >= 1 && sides <= WORDS)) return Number.NaN;
  for (let draw = 0; ; draw++) {
    const digest = hmac(sha256, hexToBytes(key), utf8ToBytes(`${nonce}:${number}:${draw}`));
    const word = new DataView(digest.buffer, digest.byteOffset).getUint32(0);
    if (word < WORDS - (WORDS % sides)) return (word % sides) + 1;
  }
}

/** Whether a roll says that it came from the key that every seat is shown. */
export const isOpenRoll = (roll: Roll) => roll.first !== null;

/** What is wrong with an entry's open rolls, if anything. `commitment` is the one from before the entry. */
export function faultInRolls(rolls: Roll[], reveal: Reveal | null | undefined, commitment: string): string | null {
  if (!reveal) return rolls.length ? "Dice were rolled, and their key was not shown." : null;
  if (!matchesCommitment(reveal.key, commitment)) return "The key is not the one that the server had committed to.";
  let number = 0;
  for (const { first, sides, faces, kept = [], purpose } of rolls) {
    if (first !== number) return `The roll for ${purpose} did not take the next dice from the key.`;
    const due = sides.map((die, place) => (kept.includes(place) ? faces[place] : deriveFace(reveal, number++, die)));
    if (String(due) !== String(faces)) {
      return `The roll for ${purpose} shows ${faces.join(", ")}, but its key gives ${due.join(", ")}.`;
    }
  }
  return null;
}
