# Packs the game-icons.net set, which ./run installs from npm, into the share folder, with its licence.
file(GLOB icon_set CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/node_modules/@iconify-json/game-icons/icons.json")
find_program(MUSTER_NODE NAMES node nodejs NO_CMAKE_FIND_ROOT_PATH)
if(NOT icon_set OR NOT MUSTER_NODE)
  message(WARNING "The game-icons.net set is left out. To include it, install Node.js and run: npm ci --omit=dev")
  return()
endif()

set(packed "${MUSTER_SHARE}/icons/game-icons.bin")
file(MAKE_DIRECTORY "${MUSTER_SHARE}/icons")
add_custom_command(OUTPUT "${packed}"
  COMMAND "${MUSTER_NODE}" "${CMAKE_CURRENT_LIST_DIR}/pack_icons.js" "${icon_set}" "${packed}"
  DEPENDS "${icon_set}" "${CMAKE_CURRENT_LIST_DIR}/pack_icons.js"
  VERBATIM)
add_custom_target(icon_set DEPENDS "${packed}")
add_dependencies(muster_art icon_set)
muster_share(licences "${PROJECT_SOURCE_DIR}/fonts/game-icons.txt")
