import { render } from "preact";
import { Joining } from "./lobby/Joining";
import { Lobby } from "./lobby/Lobby";
import { claimHostKey, claimInvitation, claimSeat } from "./secrets";
import { TablePage } from "./table/TablePage";
import "./styles/index.css";
import "./audit/styles/table.css";

// A link pasted over this page differs only in its fragment, which by itself loads nothing.
addEventListener("hashchange", () => location.reload());

function page() {
  const table = location.pathname.match(/^\/t\/([\w-]+)/)?.[1];
  if (!table) return <Lobby knownKey={claimHostKey()} />;
  const invitation = claimInvitation(table);
  const secret = claimSeat(table);
  if (invitation) return <Joining table={table} invitation={invitation} knownSeat={secret} />;
  return <TablePage id={table} secret={secret} />;
}

render(page(), document.body);
