/** The entry point of the replay that the server serves. */
import "./styles/replay.css";
import { render } from "preact";
import { ServerHistory } from "./api/history";
import { NoSeatPage, ReplayPage } from "./pages/replay/ReplayPage";
import { takeSeatSecret } from "./state/credentials";
import { guardTaps } from "./ui/tapGuard";

const table = location.pathname.split("/")[2] ?? "";
const secret = takeSeatSecret(table);
guardTaps();
render(secret ? <ReplayPage source={new ServerHistory(table, secret)} /> : <NoSeatPage />, document.body);
