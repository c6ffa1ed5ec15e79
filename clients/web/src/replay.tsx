import { render } from "preact";
import { ServedArchive } from "./audit/archive";
import { ReplayPage, Unseated } from "./audit/replay/ReplayPage";
import { claimSeat } from "./secrets";
import { guardTaps } from "./widgets/tapGuard";
import "./audit/styles/replay.css";

const table = location.pathname.split("/")[2] ?? "";
const secret = claimSeat(table);
guardTaps();
render(secret ? <ReplayPage archive={new ServedArchive(table, secret)} /> : <Unseated />, document.body);
