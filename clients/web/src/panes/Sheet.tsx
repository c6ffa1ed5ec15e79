import { useControls } from "../table/context";
import { Badge } from "../widgets/Badge";
import { Gauges } from "../widgets/Gauges";
import { spoken } from "../widgets/words";
import type { Token, Vitals } from "../wire/types";
import { Orders } from "./Orders";

export function Sheet() {
  const { table, subject } = useControls();
  const id = subject.value ?? "";
  const token = table.view.tokens[id];
  if (!token) return <p class="faint">Nobody is in sight.</p>;
  const vitals = table.view.vitals[id];
  const sheet = table.view.sheets[id];
  const tags = [...(token.hidden ? ["hidden"] : []), ...token.conditions.map(spoken), ...(vitals?.effects ?? [])];
  const commands = table.isGm || table.runs(id);
  return (
    <>
      <div class="portrait">
        <Badge token={token} />
        <div>
          <h2>{token.name}</h2>
          <p class="faint">
            {spoken(token.side)} · {token.health}
            {typeof vitals?.initiative === "number" && ` · initiative ${vitals.initiative}`}
          </p>
        </div>
      </div>
      {tags.length > 0 && (
        <ul class="tags">
          {[...new Set(tags)].map((tag) => (
            <li key={tag}>{tag}</li>
          ))}
        </ul>
      )}
      {vitals?.readied && <p class="readied">Readied: {vitals.readied}</p>}
      {vitals && <Gauges gauges={vitals.gauges} />}
      <h3>Gear</h3>
      <Facts facts={gearOf(token, vitals)} />
      {commands && !!vitals?.orders.length && <Orders key={id} by={id} side={token.side} orders={vitals.orders} />}
      {sheet && (
        <details>
          <summary>Full sheet</summary>
          <Facts facts={Object.entries(sheet).map(([name, value]) => [name, recite(value)])} />
        </details>
      )}
    </>
  );
}

type Fact = [name: string, text: string | undefined];

function gearOf({ main_hand, off_hand, armor }: Token, vitals: Vitals | undefined): Fact[] {
  if (vitals?.gear.length) return vitals.gear.map(({ slot, name, note }) => [slot, note ? `${name} (${note})` : name]);
  return [
    ["main_hand", main_hand?.name ?? "Empty"],
    ["off_hand", off_hand?.name],
    ["armor", armor?.name],
  ];
}

function recite(value: unknown): string {
  if (value === null || value === false) return "";
  if (value === true) return "yes";
  if (Array.isArray(value)) return value.map(recite).join(", ");
  if (typeof value !== "object") return String(value);
  return Object.entries(value)
    .map(([name, part]) => `${spoken(name)} ${recite(part)}`)
    .join(", ");
}

function Facts({ facts }: { facts: Fact[] }) {
  return (
    <dl class="facts">
      {facts
        .filter(([, text]) => text)
        .map(([name, text], index) => (
          <div key={`${index} ${name}`}>
            <dt>{spoken(name)}</dt>
            <dd>{text}</dd>
          </div>
        ))}
    </dl>
  );
}
