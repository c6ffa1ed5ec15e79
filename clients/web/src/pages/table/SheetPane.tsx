import type { ComponentChildren } from "preact";
import { StandingOrders } from "../../features/actions/StandingOrders";
import { AbilityCards, ConditionCards, GearCards } from "../../features/cards/CombatantCards";
import { DownloadCharacter } from "../../features/sheetEditor/DownloadCharacter";
import { SheetButton } from "../../features/sheetEditor/SheetButton";
import { humanize } from "../../lib/text";
import { Portrait } from "../../map/Portrait";
import { bearingName, bearingsOf, conditionCard, gearCard } from "../../model/cards";
import { purseOf } from "../../model/loot";
import { useControls } from "../../state/context";
import { EditableNumber } from "../../ui/EditableNumber";
import { GameIcon } from "../../ui/GameIcon";
import { Gauges } from "../../ui/Gauges";
import { IconCredit } from "../../ui/IconCredit";
import type { Gauge, Token, View, Vitals } from "../../wire/types";
import { useGmParts } from "./WithGmParts";

/** Keys of a sheet that say how the encounter began, not how things stand. */
const AT_THE_START = ["at", "initiative", "hidden", "conditions", "orders"];

/** `SheetPane` shows a combatant's gauges, cards, gear, standing orders and sheet. The GM can edit its numbers in place. */
export function SheetPane() {
  const { table, subject } = useControls();
  const gm = useGmParts();
  const id = subject.value ?? "";
  const token = table.view.tokens[id];
  if (!token) return <p class="faint">Nobody is in sight.</p>;
  const vitals = table.view.vitals[id];
  const sheet = table.view.sheets[id];
  const tags = [
    ...(token.hidden ? ["hidden"] : []),
    ...bearingsOf(table.view, id).map((one) => bearingName(table.view, one)),
    ...(vitals?.effects ?? []),
  ];
  const icons = new Map(
    bearingsOf(table.view, id).map((one) => [
      bearingName(table.view, one),
      conditionCard(table.view, one.condition)?.icon,
    ]),
  );
  const commands = table.isGm || table.runs(id);
  const rule = (step: object) => table.act({ by: "gm", step: { ...step, target: id } });
  const ifGm = <Handler,>(handler: Handler) => (table.isGm ? handler : undefined);
  const edit = ifGm((key: string, to: number) => rule({ do: "edit", key, to }));
  const written = Object.entries(sheet ?? {}).filter(([key, value]) => !AT_THE_START.includes(key) && !isEmpty(value));
  return (
    <>
      <div class="portrait">
        {gm ? <gm.IconButton key={id} id={id} /> : <Portrait view={table.view} id={id} />}
        <div>
          <h2>{token.name}</h2>
          <p class="faint">
            {humanize(token.side)} · {token.health}
            {typeof vitals?.initiative === "number" && (
              <>
                {" · initiative "}
                <EditableNumber
                  label="initiative"
                  value={vitals.initiative}
                  set={ifGm((to: number) => rule({ do: "initiative", to }))}
                />
              </>
            )}
          </p>
        </div>
      </div>
      <SheetButton key={id} who={id} inPane />
      {tags.length > 0 && (
        <ul class="tags">
          {[...new Set(tags)].map((tag) => (
            <li key={tag}>
              <GameIcon name={icons.get(tag)} />
              {tag}
            </li>
          ))}
        </ul>
      )}
      {vitals?.readied && <p class="readied">Readied: {vitals.readied}</p>}
      {vitals && (
        <Gauges
          key={id}
          gauges={table.view.phase === "fighting" ? vitals.gauges : vitals.gauges.filter(({ turn_only }) => !turn_only)}
          figure={table.view.figure}
          set={ifGm(({ key }: Gauge, to: number) => rule({ do: "set", gauge: key, to }))}
        />
      )}
      {table.isGm && <OthersReadied but={id} />}
      <ConditionCards view={table.view} id={id} />
      <AbilityCards view={table.view} id={id} />
      <h3>Gear</h3>
      <Facts facts={[...gearOf(table.view, token, vitals), ...purseOf(sheet)]} />
      <GearCards view={table.view} id={id} />
      {commands && !!vitals?.orders.length && (
        <StandingOrders key={id} by={id} side={token.side} orders={vitals.orders} />
      )}
      {sheet && (
        <details>
          <summary>Full sheet</summary>
          <Facts
            facts={written.map(([key, value]) => [key, <SheetValue key={id} path={key} value={value} edit={edit} />])}
          />
        </details>
      )}
      {(table.isGm || table.seat.combatants.includes(id)) && <DownloadCharacter key={`file ${id}`} who={id} />}
      <IconCredit />
    </>
  );
}

function OthersReadied({ but }: { but: string }) {
  const { table } = useControls();
  const readied = Object.entries(table.view.vitals).filter(([id, { readied }]) => readied && id !== but);
  return (
    <>
      {readied.length > 0 && <h3>Readied by others</h3>}
      {readied.map(([id, { readied }]) => (
        <p key={id} class="readied">
          <b>{table.nameOf(id)}:</b> {readied}
        </p>
      ))}
    </>
  );
}

type Fact = [name: string, text: ComponentChildren];

function gearOf(view: View, { main_hand, off_hand, armor }: Token, vitals: Vitals | undefined): Fact[] {
  if (vitals?.gear.length) {
    return vitals.gear.map(({ id, slot, name, note }) => [
      slot,
      <>
        <GameIcon name={gearCard(view, id)?.icon} /> {note ? `${name} (${note})` : name}
      </>,
    ]);
  }
  return [
    ["main_hand", main_hand?.name ?? "Empty"],
    ["off_hand", off_hand?.name],
    ["armor", armor?.name],
  ];
}

const isEmpty = (value: unknown) =>
  value === null || value === false || (typeof value === "object" && Object.keys(value).length === 0);

/** A value of a sheet in words, with each number editable by its dotted `path`. */
function SheetValue({ path, value, edit }: { path: string; value: unknown; edit?(key: string, to: number): void }) {
  if (typeof value === "number")
    return (
      <EditableNumber label={humanize(path).replace(".", " ")} value={value} set={edit && ((to) => edit(path, to))} />
    );
  if (typeof value !== "object" || value === null) return <>{value === true ? "yes" : String(value)}</>;
  const listed = Array.isArray(value);
  return (
    <>
      {Object.entries(value).map(([name, part], index) => (
        <span key={name}>
          {index > 0 && ", "}
          {!listed && `${humanize(name)} `}
          <SheetValue path={`${path}.${name}`} value={part} edit={listed ? undefined : edit} />
        </span>
      ))}
    </>
  );
}

function Facts({ facts }: { facts: Fact[] }) {
  return (
    <dl class="facts">
      {facts
        .filter(([, text]) => text)
        .map(([name, text], index) => (
          <div key={`${index} ${name}`}>
            <dt>{humanize(name)}</dt>
            <dd>{text}</dd>
          </div>
        ))}
    </dl>
  );
}
