# Lays out MUSTER_WEB_FOLDER, which can be copied anywhere: muster.js, the code in lib/ and the files in share/.
set(lib "${MUSTER_WEB_FOLDER}/lib")
set(host "${PROJECT_SOURCE_DIR}/gen/system/web")

# One module serves Node.js and browsers, so it is told of neither: engine.js gives it its code and its streams.
set_target_properties(muster-print PROPERTIES OUTPUT_NAME muster RUNTIME_OUTPUT_DIRECTORY "${lib}"
  LINK_DEPENDS "${host}/imports.js")
target_link_options(muster-print PRIVATE
  "--js-library=${host}/imports.js" -sEXPORT_ES6 -sENVIRONMENT=web -sINVOKE_RUN=0 -sEXIT_RUNTIME
  -sINCOMING_MODULE_JS_API=instantiateWasm,preRun -sEXPORTED_RUNTIME_METHODS=callMain,ENV,ERRNO_CODES,FS
  -sFORCE_FILESYSTEM -sDYNAMIC_EXECUTION=0 -Wno-version-check -Wl,--wrap=flock,--wrap=pthread_sigmask
  # Only what is used of these takes memory.
  -sSTACK_SIZE=128MB -sINITIAL_HEAP=64MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB)

# The studio's way in.
set(door "${PROJECT_SOURCE_DIR}/gen/service/web/imports.js")
set_property(TARGET muster-print APPEND PROPERTY LINK_DEPENDS "${door}")
target_link_libraries(muster-print PRIVATE muster_service)
target_link_options(muster-print PRIVATE "--js-library=${door}" -sEXPORTED_FUNCTIONS=_main,_muster_serve)

# The code is downloaded, and compiled at every start, so what is not a tight loop is kept small.
foreach(module aids check cli doc engine game impose input system tabletop theme view)
  target_compile_options(muster_${module} PRIVATE -Os)
endforeach()
set_property(SOURCE gen/cli/arguments.cpp TARGET_DIRECTORY muster_cli PROPERTY COMPILE_OPTIONS -Oz)

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE "${host}" "${host}/*.js")
list(REMOVE_ITEM scripts imports.js)
foreach(script IN LISTS scripts)
  configure_file("${host}/${script}" "${lib}/${script}" COPYONLY)
endforeach()
file(CONFIGURE OUTPUT "${MUSTER_WEB_FOLDER}/muster.js" CONTENT "import \"./lib/node/main.js\";\n")
file(CONFIGURE OUTPUT "${MUSTER_WEB_FOLDER}/package.json" CONTENT "{ \"type\": \"module\" }\n")
file(COPY "${MUSTER_WEB_LIBRARIES}/licences/" DESTINATION "${MUSTER_SHARE}/licences/libraries")
# Those of what the compiler brings, of the libraries that are only headers, and of resvg.
set(docs /usr/share/doc)
foreach(licence "emscripten=${EMSCRIPTEN_ROOT_PATH}/LICENSE" "musl=${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT"
    "libcxx=${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT" "cli11=${docs}/libcli11-dev/copyright"
    "nlohmann-json=${docs}/nlohmann-json3-dev/copyright" "tomlplusplus=${docs}/libtomlplusplus-dev/copyright"
    "resvg=/usr/share/common-licenses/MPL-2.0")
  string(REGEX MATCH "^([^=]+)=(.*)" licence "${licence}")
  configure_file("${CMAKE_MATCH_2}" "${MUSTER_SHARE}/licences/libraries/${CMAKE_MATCH_1}.txt" COPYONLY)
endforeach()

# resvg, made to count its steps.
execute_process(COMMAND em-config BINARYEN_ROOT OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE)
set(resvg "${PROJECT_SOURCE_DIR}/node_modules/@resvg/resvg-wasm")
set(features --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext --enable-simd)
add_custom_command(OUTPUT "${lib}/resvg.wasm" "${lib}/resvg.js"
  COMMAND "${binaryen}/bin/wasm-opt" ${features} --log-execution=counter "${resvg}/index_bg.wasm" -o counting.wasm
  COMMAND "${binaryen}/bin/wasm-merge" ${features} counting.wasm resvg "${host}/meter.wat" counter -o "${lib}/resvg.wasm"
  COMMAND node "${CMAKE_CURRENT_LIST_DIR}/resvg.js" "${resvg}" "${lib}/resvg.js"
  DEPENDS "${resvg}/index_bg.wasm" "${host}/meter.wat" "${CMAKE_CURRENT_LIST_DIR}/resvg.js"
  VERBATIM)
add_custom_target(resvg DEPENDS "${lib}/resvg.wasm" "${lib}/resvg.js")

add_custom_target(web)
add_dependencies(web muster-print resvg)
