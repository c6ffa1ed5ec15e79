import { useDesk } from "../desk";
import { Passages } from "../forms/Rubrics";
import { KeepButton } from "./Keeping";

export function Rules() {
  const desk = useDesk();
  const catalog = desk.catalog.value;
  return (
    <>
      <h2>House rules</h2>
      <Passages
        rubrics={catalog.forms.house_rules}
        catalog={catalog}
        record={desk.draft.value.house_rules}
        set={(house_rules) => desk.change((draft) => ({ ...draft, house_rules }))}
      />
      <div class="chips">
        <KeepButton kind="house_rules" />
      </div>
    </>
  );
}
