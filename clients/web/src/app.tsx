import { render } from "preact";
import { Lobby } from "./lobby/Lobby";
import { claimHostKey, claimSeat } from "./secrets";
import { TablePage } from "./table/TablePage";
import "./styles/index.css";

// A link pasted over this page differs only in its fragment, which by itself loads nothing.
addEventListener("hashchange", () => location.reload());

const table = location.pathname.match(/^\/t\/([\w-]+)/)?.[1];
const page = table ? <TablePage id={table} secret={claimSeat(table)} /> : <Lobby knownKey={claimHostKey()} />;
render(page, document.body);
