import { Icon } from "./Icon";

export function RemoveButton({ what, remove }: { what: string; remove(): void }) {
  return (
    <button type="button" class="quiet" aria-label={`Remove ${what}`} onClick={remove}>
      <Icon name="close" />
    </button>
  );
}
