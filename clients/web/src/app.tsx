import { render } from "preact";
import { Joining } from "./lobby/Joining";
import { Lobby } from "./lobby/Lobby";
import { claimInvitation, claimSeat, offeredHostKey } from "./secrets";
import { TablePage } from "./table/TablePage";
import { guardTaps } from "./widgets/tapGuard";
import "./styles/index.css";
import "./audit/styles/table.css";

// A link pasted over this page differs only in its fragment, which by itself loads nothing.
addEventListener("hashchange", () => location.reload());

function page() {
  const table = location.pathname.match(/^\/t\/([\w-]+)/)?.[1];
  if (!table) return <Lobby offeredKey={offeredHostKey()} />;
  const invitation = claimInvitation(table);
  if (invitation) return <Joining table={table} invitation={invitation} />;
  return <TablePage id={table} secret={claimSeat(table)} />;
}

guardTaps();
render(page(), document.body);
