/** The entry point of the TV and its overlays, which `app.tsx` loads in place of the table's page. */
import "./styles/tv.css";
import { render } from "preact";
import type { SeatAddress } from "./pages/table/Connected";
import { Connected } from "./pages/table/Connected";
import { TvPage } from "./pages/table/tv/TvPage";
import type { Show } from "./ui/Bundle";

export const show: Show<SeatAddress> = (element, seat) =>
  render(
    seat && (
      <Connected {...seat}>
        <TvPage />
      </Connected>
    ),
    element,
  );
