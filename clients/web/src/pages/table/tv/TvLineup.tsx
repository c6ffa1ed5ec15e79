import { Lineup } from "../../../features/lineup/Lineup";
import { CardStage } from "../../../map/stage/stages";
import { useTable } from "../../../state/context";

/** `TvLineup` takes the map's place on a TV. */
export function TvLineup() {
  const showing = useTable().stage.showing("roomy");
  return (
    <div class="no-map">
      <Lineup view={showing.view} follow={[]} marks={() => ({})} tap={() => undefined}>
        <CardStage {...showing} />
      </Lineup>
    </div>
  );
}
