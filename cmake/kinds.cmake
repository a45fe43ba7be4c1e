# The kinds of node. Each has web/kinds/NAME, and bindings/kinds/NAME.cpp unless it is made of others.

# These are in quadrille/lite as well as in the full build.
set(QUADRILLE_LITE_KINDS
  sprite
  clip
)

set(QUADRILLE_KINDS
  ${QUADRILLE_LITE_KINDS}
  assembled
  batch
  custom
  mesh
  particles
  primitive
  shape
  streak
  svg
  target
  text
  tilemap
)

# The full build has their bindings, but each is imported from an entry of its own, web/NAME.ts.
set(QUADRILLE_SEPARATE_KINDS
  spine
)
