/** The entry point of the joining page and the table. */
import "./styles/app.css";
import { render } from "preact";
import { isTv, tvPart } from "./lib/screen";
import { pageTable } from "./lib/serverPath";
import { JoinPage } from "./pages/join/JoinPage";
import { TablePage } from "./pages/table/TablePage";
import { takeInvitation, takeSeatSecret } from "./state/credentials";
import { Bundle } from "./ui/Bundle";
import { guardTaps } from "./ui/tapGuard";

// A link pasted over this page differs only in its fragment, which by itself loads nothing.
addEventListener("hashchange", () => location.reload());

function page() {
  const table = pageTable() ?? "";
  const invitation = takeInvitation(table);
  if (invitation) return <JoinPage table={table} invitation={invitation} />;
  const seat = { id: table, secret: takeSeatSecret(table) };
  return isTv ? <Bundle name="tv" props={seat} /> : <TablePage {...seat} />;
}

if (isTv) document.documentElement.dataset.tv = tvPart;
guardTaps();
render(page(), document.body);
