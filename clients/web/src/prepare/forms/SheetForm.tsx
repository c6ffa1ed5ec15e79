import { signed } from "../../widgets/words";
import type { Appraisal, Catalog } from "../../wire/types";
import type { Raw } from "../draft";
import { Passages } from "./Rubrics";

interface Props {
  catalog: Catalog;
  sheet: Raw;
  appraisal: Appraisal | undefined;
  set(sheet: Raw): void;
}

export function SheetForm({ catalog, sheet, appraisal, set }: Props) {
  return (
    <>
      <div class="follows" role="status" aria-label="What follows from the sheet">
        {appraisal?.fault && <p class="problem">{appraisal.fault}</p>}
        <dl>
          {appraisal?.figures.map(({ label, text, terms }) => (
            <div key={label} title={terms.map((term) => `${term.label} ${signed(term.value)}`).join(", ")}>
              <dt>{label}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      </div>
      <Passages rubrics={catalog.forms.sheets} catalog={catalog} record={sheet} set={set} />
    </>
  );
}
