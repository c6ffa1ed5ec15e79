import { sideClass } from "../model/combatants";
import { tagsOf } from "../model/lookalikes";
import type { PawnProps } from "../ui/Pawn";
import { TokenBadge } from "../ui/TokenBadge";
import type { Token, View } from "../wire/types";
import { pictureAddress } from "./pictures";

/** `Portrait` shows a combatant's pawn among text. Anything that is not a combatant in view has none. */
export function Portrait({ view, id }: { view: View; id: string }) {
  const token = view.tokens[id];
  return token ? <TokenBadge {...pawnOf(view, id, token)} /> : null;
}

export function pawnOf(view: View, id: string, { name, side, icon, picture }: Token): PawnProps {
  const address = picture ? pictureAddress(picture) : undefined;
  return { name, icon, color: sideClass(view, side), picture: address, tag: tagsOf(view).get(id) };
}
