import { render } from "preact";
import { ServedArchive } from "./audit/archive";
import { ReplayPage, Unseated } from "./audit/replay/ReplayPage";
import { claimSeat } from "./secrets";
import "./audit/styles/replay.css";

const table = location.pathname.split("/")[2] ?? "";
const secret = claimSeat(table);
render(secret ? <ReplayPage archive={new ServedArchive(table, secret)} /> : <Unseated />, document.body);
