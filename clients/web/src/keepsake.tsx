import { render } from "preact";
import { KeptArchive } from "./audit/kept";
import { ReplayPage } from "./audit/replay/ReplayPage";
import { guardTaps } from "./widgets/tapGuard";
import "./audit/styles/replay.css";

const keepsake = JSON.parse(document.getElementById("keepsake")?.textContent ?? "");
guardTaps();
render(<ReplayPage archive={new KeptArchive(keepsake)} />, document.body.appendChild(document.createElement("div")));
