/** The entry point of the replay that the server serves. */
import "./styles/replay.css";
import { render } from "preact";
import { ServerHistory } from "./api/history";
import { pageTable } from "./lib/serverPath";
import { NoSeatPage, ReplayPage } from "./pages/replay/ReplayPage";
import { takeSeatSecret } from "./state/credentials";
import { guardTaps } from "./ui/tapGuard";

const table = pageTable() ?? "";
const secret = takeSeatSecret(table);
guardTaps();
render(secret ? <ReplayPage source={new ServerHistory(table, secret)} /> : <NoSeatPage />, document.body);
