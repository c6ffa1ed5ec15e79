import { type Exchange, endsAttack } from "./exchanges";
import { headline, type Names } from "./headlines";

/** A headline for those who were not there. Once somebody is hurt, it leaves out conditions, and the checks of many. */
export function gist(exchange: Exchange, names: Names): string {
  const hurt = new Set(exchange.lines.flatMap(({ deed, who }) => (deed === "harm" ? [who] : [])));
  const lines = exchange.lines.filter((line) => {
    const isCheck = line.kind === "outcome" && !endsAttack(line);
    return !((line.kind === "note" && hurt.size > 0) || (isCheck && hurt.size > 1));
  });
  return headline({ ...exchange, lines }, names);
}
