import type { RuleCitation } from "../../wire/types";

const ORIGINS: Record<RuleCitation["origin"], string> = {
  game: "the game’s rule",
  ours: "our default",
  both: "the game’s, with our details",
  house: "house rule",
  gm: "the GM’s hand",
};

/** `Citation` names a rule and whose it is, and unfolds into the rule's text. */
export function Citation({ rule, lead }: { rule?: RuleCitation | null; lead?: string }) {
  if (!rule) return null;
  const spans = rule.text.split("`").map((span, index) => (index % 2 ? <code key={span}>{span}</code> : span));
  return (
    <details class="citation">
      <summary>
        {lead}
        {rule.origin !== "gm" && `${rule.id} ${rule.title} `}
        <span class={`stamp ${rule.origin}`}>{ORIGINS[rule.origin]}</span>
      </summary>
      <p>{spans}</p>
    </details>
  );
}
