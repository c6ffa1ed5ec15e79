/** The entry point of an exported replay, whose data is inside its page. */
import "./styles/replay.css";
import { render } from "preact";
import { ExportedHistory } from "./api/exportedHistory";
import { ReplayPage } from "./pages/replay/ReplayPage";
import { guardTaps } from "./ui/tapGuard";

const data = JSON.parse(document.getElementById("replay-data")?.textContent ?? "");
guardTaps();
render(<ReplayPage source={new ExportedHistory(data)} />, document.body.appendChild(document.createElement("div")));
