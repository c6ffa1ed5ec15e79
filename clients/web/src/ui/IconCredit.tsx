/** `IconCredit` names the icons' makers and license, as that requires of every page that shows them. */
export function IconCredit() {
  return (
    <small class="icon-credit">
      Icons by Lorc, Delapouite and others, from{" "}
      <a href="https://game-icons.net/about.html" target="_blank" rel="noreferrer">
        game-icons.net
      </a>
      , recolored, under{" "}
      <a href="https://creativecommons.org/licenses/by/3.0/" target="_blank" rel="noreferrer">
        CC BY 3.0
      </a>
      .
    </small>
  );
}
