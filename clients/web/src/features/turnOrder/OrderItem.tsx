import type { ComponentChildren } from "preact";
import { isOut } from "../../model/combatants";
import { useTable } from "../../state/context";
import type { OrderDragging } from "./orderDragging";

interface Props {
  id: string;
  dragging: OrderDragging;
  children: ComponentChildren;
}

/** `OrderItem` is one place in the turn order, which the GM can drag. One that has equals gets a grip. */
export function OrderItem({ id, dragging, children }: Props) {
  const { view, stage } = useTable();
  const token = stage.looks.value[id]?.token ?? view.tokens[id];
  const drag = dragging.drag.value;
  const states = [token && isOut(token) && "out", drag?.id === id && "dragged", drag?.over === id && "dragged-over"];
  return (
    <li
      data-id={id}
      aria-current={id === view.turn}
      class={states.filter(Boolean).join(" ") || undefined}
      style={drag?.id === id ? { translate: `${drag.by}px` } : undefined}
      onPointerDown={(event) => dragging.begin(id, event)}
    >
      {children}
      {dragging.equalsOf(id).length > 1 && (
        <span
          class="grip"
          role="slider"
          tabIndex={0}
          aria-label={`${token?.name}'s place among equals`}
          aria-valuemin={1}
          aria-valuemax={dragging.equalsOf(id).length}
          aria-valuenow={dragging.equalsOf(id).indexOf(id) + 1}
          title="Drag, or use the arrow keys"
          onKeyDown={(event) => dragging.press(id, event)}
        />
      )}
    </li>
  );
}
