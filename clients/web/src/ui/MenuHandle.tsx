/** `MenuHandle` is the button on a selected card, or place in the turn order, that `TokenGestures` opens the menu by. */
export function MenuHandle() {
  return (
    <button type="button" class="menu-handle" aria-label="Open its menu" aria-haspopup="dialog">
      ⋯
    </button>
  );
}
