import { sideClass } from "../model/combatants";
import { TokenBadge } from "../ui/TokenBadge";
import type { View } from "../wire/types";
import { pictureAddress } from "./pictures";

/** `Portrait` shows a combatant's picture, or else its initials. Anything that is not a combatant in view has none. */
export function Portrait({ view, id }: { view: View; id: string }) {
  const token = view.tokens[id];
  if (!token) return null;
  const color = sideClass(view, token.side);
  if (!token.picture) return <TokenBadge name={token.name} color={color} />;
  return <img class={`badge ${color}`} src={pictureAddress(token.picture)} alt="" />;
}
