import type { JsonObject } from "../lib/json";
import { signed } from "../lib/text";
import type { Catalog, SheetReview } from "../wire/types";
import { GroupedSpecForm } from "./SpecForm";

interface Props {
  catalog: Catalog;
  sheet: JsonObject;
  review: SheetReview | undefined;
  set(sheet: JsonObject): void;
}

/** `SheetForm` edits a combatant's sheet, below the figures that the server derives from it. */
export function SheetForm({ catalog, sheet, review, set }: Props) {
  return (
    <>
      <div class="follows" role="status" aria-label="What follows from the sheet">
        {review?.fault && <p class="problem">{review.fault}</p>}
        <dl>
          {review?.figures.map(({ label, text, terms }) => (
            <div key={label} title={terms.map((term) => `${term.label} ${signed(term.value)}`).join(", ")}>
              <dt>{label}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      </div>
      <GroupedSpecForm specs={catalog.forms.sheets} catalog={catalog} record={sheet} set={set} />
    </>
  );
}
