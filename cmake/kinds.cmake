# The kinds of node. Each has bindings/kinds/NAME.cpp and web/kinds/NAME.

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
  target
  text
  tilemap
)
