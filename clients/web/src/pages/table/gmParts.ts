/** The parts of the table's page that only the GM sees. Import them through `useGmParts`, so no player loads them. */
export { GmExploring } from "../../features/actions/GmExploring";
export { RoomNotes } from "../../features/cards/RoomNotes";
export { ContestQueue } from "../../features/contests/ContestQueue";
export { PickedBar } from "../../features/rulings/PickedBar";
export { TokenMenu } from "../../features/rulings/TokenMenu";
export { SeatClaims } from "../../features/seats/SeatClaims";
export { SeatsPane } from "../../features/seats/SeatsPane";
export { IconButton } from "../../features/sheetEditor/IconButton";
export { EditMap } from "./EditMap";
export { NextEncounter } from "./NextEncounter";
export { gmTools, RulingsPane } from "./RulingsPane";
