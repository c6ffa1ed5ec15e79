/** Whether the user has asked for reduced motion. */
export const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
