import { ZoomTransform } from "d3-zoom";
import type { PieceSource } from "../../api/pieces";
import { humanize } from "../../lib/text";
import { widthOf } from "../../lib/wrapping";
import { MapBackground } from "../../map/MapBackground";
import { pawnOf } from "../../map/Portrait";
import { Arrow } from "../../map/stage/Arrow";
import { around, type Box, middleOf } from "../../map/stage/placing";
import { Areas, aimsOf } from "../../map/stage/StageLayer";
import { Tokens } from "../../map/Tokens";
import { isOut, standingOf } from "../../model/combatants";
import { gistOf, partsOf, wordsFor } from "../../model/stage/results";
import { marksOf, sceneOf } from "../../model/stage/scene";
import { tileOf } from "../../model/tiles";
import { Pawn } from "../../ui/Pawn";
import type { Line, SharedMoment, Token, View } from "../../wire/types";
import { MARGIN, paragraph, sans, serif, WIDTH, Words } from "./lettering";

export const SCENE_HEIGHT = 280;
const EM = 13;
/** The width of a tile. Those who are too far apart for the smallest are shown as cards. */
const [SMALLEST_TILE, LARGEST_TILE, CLOSE_UP] = [16, 76, 40];
const MOST_IN_A_COLUMN = 4;
const CARD_WIDTH = 196;

type Cast = [string, Token][];

/** `MomentScene` draws those who took part, on the map around them or as cards, with their blows and what came of them. */
export function MomentScene({ moment, pieces }: { moment: SharedMoment; pieces: PieceSource }) {
  const view = { ...moment.view, turn: null, waiting: null };
  const marks = marksOf(sceneOf(moment.lines, view.acts ?? []), false);
  const cast = moment.names.flatMap(({ id }): Cast => (view.tokens[id] ? [[id, view.tokens[id]]] : []));
  const tiles = view.no_map ? undefined : framing(view, cast, moment.lines);
  const boxes = Object.fromEntries(tiles ? onTiles(cast, tiles) : inColumns(cast));
  const heightOf = (id: string) => (boxes[id] ? middleOf(boxes[id])[1] : Number.POSITIVE_INFINITY);
  const facesUp = (id: string) =>
    marks.swings.some(({ line: { who, whom = [] } }) => {
      const ends = [who ?? "", ...whom];
      return ends.includes(id) && ends.some((other) => heightOf(other) < heightOf(id));
    });
  return (
    <g class={view.explored?.own ? "fogged" : undefined}>
      <rect class="backdrop" width={WIDTH} height={SCENE_HEIGHT} />
      {tiles ? (
        <g class={tiles.k >= CLOSE_UP ? "tiles close-up" : "tiles"} transform={tiles.toString()}>
          <MapBackground view={view} pieces={pieces} />
          <Tokens view={view} marks={(id) => ({ active: id === moment.lines[0]?.who })} />
        </g>
      ) : (
        cast.map(([id, token]) => boxes[id] && <Card key={id} {...{ view, id, token }} box={boxes[id]} />)
      )}
      <g class="stage-layer" style={{ fontSize: `${EM}px` }}>
        {tiles && <Areas marks={marks} tiles={tiles} explored={view.explored} />}
        {marks.swings.flatMap((swing) =>
          aimsOf(swing.line, boxes, tiles).map(([target, to]) => (
            <Arrow
              key={`${swing.line.event} ${target}`}
              {...{ swing, target, to }}
              from={boxes[swing.line.who ?? ""]}
              em={EM}
            />
          )),
        )}
        {Object.entries(marks.notes).flatMap(([id, lines]) =>
          gistOf(partsOf(lines)).map(
            (line) => boxes[id] && <Result key={id} line={line} box={boxes[id]} below={!!tiles && facesUp(id)} />,
          ),
        )}
      </g>
    </g>
  );
}

/** From tiles to the picture, so that all who took part are in it, and as little as may be from beyond the map. */
function framing({ map }: View, cast: Cast, lines: Line[]): ZoomTransform | undefined {
  const bounds = around([
    ...onTiles(cast, new ZoomTransform(1, 0, 0)).map(([, box]) => box),
    ...lines.flatMap(({ area = [] }) => area.map(([x, y, width]) => ({ x, y, width, height: 1 }))),
  ]);
  if (!bounds) return undefined;
  const tile = Math.min(LARGEST_TILE, WIDTH / (bounds.width + 2), SCENE_HEIGHT / (bounds.height + 1.4));
  if (tile < SMALLEST_TILE) return undefined;
  const [x, y] = middleOf(bounds);
  const offset = (middle: number, room: number, tiles: number) =>
    tiles * tile <= room
      ? (room - tiles * tile) / 2
      : Math.min(0, Math.max(room - tiles * tile, room / 2 - middle * tile));
  return new ZoomTransform(tile, offset(x, WIDTH, map.width), offset(y, SCENE_HEIGHT, map.height));
}

function onTiles(cast: Cast, tiles: ZoomTransform): [string, Box][] {
  return cast.map(([id, token]) => {
    const [x, y] = tiles.apply(tileOf(token));
    return [id, { x, y, width: token.size * tiles.k, height: token.size * tiles.k }];
  });
}

/** The side of whoever began it is on the left. Among friends, only that one is. */
function inColumns(cast: Cast): [string, Box][] {
  const friends = cast.filter(([, { side }]) => side === cast[0]?.[1].side);
  const left = friends.length < cast.length ? friends : cast.slice(0, 1);
  const columns = [left, cast.filter((one) => !left.includes(one))].map((all) => all.slice(0, MOST_IN_A_COLUMN));
  const edges = cast.length > 1 ? [MARGIN, WIDTH - MARGIN - CARD_WIDTH] : [(WIDTH - CARD_WIDTH) / 2];
  return columns.flatMap((column, which) => {
    const pitch = Math.min(200, (SCENE_HEIGHT - 16) / column.length);
    const top = (SCENE_HEIGHT - pitch * column.length) / 2 + 8;
    return column.map(([id], place): [string, Box] => [
      id,
      { x: edges[which] ?? 0, y: top + place * pitch, width: CARD_WIDTH, height: pitch - 16 },
    ]);
  });
}

/** A tall card has its pawn above its name, and a low one beside it. */
function Card({ view, id, token, box }: { view: View; id: string; token: Token; box: Box }) {
  const pawn = pawnOf(view, id, token);
  const { width, height } = box;
  const tall = height > 150;
  const size = tall ? 104 : Math.min(64, height - 8);
  const [left, top] = tall ? [(width - size) / 2, 20] : [8, (height - size) / 2];
  const [x, y, room] = tall ? [width / 2, 130, width - 16] : [size + 16, height / 2 - 19, width - size - 22];
  return (
    <g class={`pictured-card ${pawn.color}${tall ? " tall" : ""}`} transform={`translate(${box.x} ${box.y})`}>
      <rect width={width} height={height} rx="10" />
      <g class={isOut(token) ? "token out" : undefined} transform={`translate(${left} ${top}) scale(${size / 100})`}>
        <Pawn {...pawn} />
      </g>
      <Words of={paragraph(token.name, serif(tall ? 19 : 16), room)} x={x} y={y} />
      <Words of={paragraph(humanize(standingOf(token)), sans(12), room)} x={x} y={y + (tall ? 25 : 20)} class="muted" />
    </g>
  );
}

/** `Result` is a word or a number above a token or a card, or `below` it where it would hide a blow. */
function Result({ line, box, below }: { line: Line; box: Box; below: boolean }) {
  const words = paragraph(wordsFor(line) ?? "", serif(box.height < CLOSE_UP ? 12 : 16), CARD_WIDTH);
  const width = widthOf(words.rows[0] ?? "", words.font) + 12;
  const x = Math.max(2, Math.min(WIDTH - width - 2, middleOf(box)[0] - width / 2));
  const wanted = below ? box.y + box.height + 8 : box.y - words.height + (box.width === box.height ? -2 : 6);
  const y = Math.max(2, Math.min(SCENE_HEIGHT - words.height - 4, wanted));
  return (
    <g class="outcome" data-deed={line.amount === 0 ? "miss" : line.deed}>
      <rect x={x} y={y} width={width} height={words.height + 2} rx="5" />
      <Words of={words} x={x + 6} y={y + 1} />
    </g>
  );
}
