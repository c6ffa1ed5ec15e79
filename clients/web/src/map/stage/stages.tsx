/** The stage over a map, and over the cards that take a map's place. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { tileOf } from "../../model/tiles";
import type { Showing } from "../../state/table/stage";
import type { Camera } from "../camera";
import type { Box } from "./placing";
import { StageLayer } from "./StageLayer";

/** `MapStage` follows the camera. Its labels keep their size at any zoom. */
export function MapStage({ camera, ...showing }: Showing & { camera: Camera }) {
  const transform = camera.transform.value;
  const boxes = Object.entries(showing.view.tokens).map(([id, token]): [string, Box] => {
    const [x, y] = transform.apply(showing.walking[id] ?? tileOf(token));
    return [id, { x, y, width: token.size * transform.k, height: token.size * transform.k }];
  });
  return <StageLayer {...showing} boxes={Object.fromEntries(boxes)} tiles={transform} />;
}

/** `CardStage` lies over the cards of the lineup that it is in, and follows them as they scroll or change size. */
export function CardStage(showing: Showing) {
  const root = useRef<HTMLDivElement>(null);
  const [boxes, setBoxes] = useState<Record<string, Box>>({});
  useLayoutEffect(() => {
    const lineup = root.current?.parentElement;
    if (!lineup) return;
    const cards = [...lineup.querySelectorAll<HTMLElement>(".fighter")];
    const measure = () => {
      const corner = lineup.getBoundingClientRect();
      const measured = cards.map((card): [string, Box] => {
        const { x, y, width, height } = (card.querySelector(".profile") ?? card).getBoundingClientRect();
        return [card.dataset.id ?? "", { x: x - corner.x, y: y - corner.y, width, height }];
      });
      setBoxes(Object.fromEntries(measured));
    };
    const observer = new ResizeObserver(measure);
    for (const element of [lineup, ...cards]) observer.observe(element);
    lineup.addEventListener("scroll", measure, true);
    return () => {
      observer.disconnect();
      lineup.removeEventListener("scroll", measure, true);
    };
  }, [showing.view.tokens, showing.view.order]);
  return (
    <div ref={root} class="card-stage">
      <StageLayer {...showing} boxes={boxes} />
    </div>
  );
}
