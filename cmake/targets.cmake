# How every Esker target is compiled.

# Sets the language level, the warnings and the float rules that identical bits rest on.
function(esker_configure_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD_MODE GROUP)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    if(MSVC)
        target_compile_options(${target} PRIVATE /fp:precise /W4 /utf-8)
    else()
        # These come last on the command line, so they also undo a host project's -ffast-math.
        target_compile_options(${target} PRIVATE
            -fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
            -Wno-missing-field-initializers
            $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed>
            $<$<BOOL:${ESKER_WERROR}>:-Werror>)
    endif()
    if(EMSCRIPTEN AND ESKER_SMALL)
        target_compile_options(${target} PRIVATE -fno-rtti -fno-unroll-loops)
    endif()
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # GCC spills AVX registers as if Windows' stack were aligned for them (bug 54412). An unoptimised
        # unity file has more sections than a plain object file can hold.
        target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move,-mbig-obj)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE -Wno-restrict)  # Wrong for "text" + string (GCC bug 105329).
    endif()
endfunction()

# With CMAKE_UNITY_BUILD each folder is compiled as one file, which takes a third of the time. The presets that
# only check name in ESKER_UNOPTIMISED the folders where tests spend less time than the optimiser would.
# Those in ESKER_SMALL are optimised for size, as they are downloaded more than they are run. Emscripten
# would then inline nothing, which makes them half as large again.
function(esker_group_by_folder target)
    foreach(source IN LISTS ARGN)
        get_filename_component(folder ${source} DIRECTORY)
        get_filename_component(folder ${folder} NAME)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
        # On the unity file, since a source with options of its own is left out of that.
        set(unity ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${folder}_cxx.cxx)
        if(folder IN_LIST ESKER_UNOPTIMISED)
            set_source_files_properties(${unity} PROPERTIES COMPILE_OPTIONS -O0)
        elseif(folder IN_LIST ESKER_SMALL)
            set_source_files_properties(${unity} PROPERTIES COMPILE_OPTIONS "-Oz;-finline-functions")
        endif()
    endforeach()
endfunction()

# Adds the component esker::<name> from the given sources.
function(esker_add_library name)
    add_library(esker_${name} STATIC ${ARGN})
    add_library(esker::${name} ALIAS esker_${name})
    set_property(GLOBAL APPEND PROPERTY ESKER_COMPONENTS ${name})
    set_target_properties(esker_${name} PROPERTIES EXPORT_NAME ${name})
    if(NOT EMSCRIPTEN)
        set_target_properties(esker_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    target_include_directories(esker_${name} PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    esker_configure_target(esker_${name})
    esker_group_by_folder(esker_${name} ${ARGN})
endfunction()

# Lets a target include a header-only library. Cross compilers must not see the rest of the build
# machine's /usr/include, so each library is linked into a folder of its own.
function(esker_use_headers target entry)
    string(MAKE_C_IDENTIFIER "ESKER_HEADERS_${entry}" found)
    find_path(${found} ${entry} PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    if(CMAKE_CROSSCOMPILING)
        string(REGEX REPLACE "/.*" "" top ${entry})
        file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/headers)
        file(CREATE_LINK ${${found}}/${top} ${PROJECT_BINARY_DIR}/headers/${top} SYMBOLIC)
        target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/headers)
    else()
        target_include_directories(${target} SYSTEM PRIVATE ${${found}})
    endif()
endfunction()

# Lets a target hold vector kernels. x86 picks among four paths at run time; other processors have one.
function(esker_use_highway target)
    esker_use_headers(${target} hwy/highway.h)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64" AND NOT EMSCRIPTEN)
        if(NOT MINGW)  # There base/simd.cpp asks the processor itself, so the headers are enough.
            find_package(hwy CONFIG REQUIRED)
            target_link_libraries(${target} PRIVATE hwy::hwy)
        endif()
        target_compile_definitions(${target} PRIVATE HWY_COMPILE_ALL_ATTAINABLE
            "HWY_DISABLED_TARGETS=(~(HWY_SCALAR|HWY_EMU128|HWY_SSE4|HWY_AVX2|HWY_AVX3))")
    else()
        target_compile_definitions(${target} PRIVATE HWY_COMPILE_ONLY_STATIC)
        if(EMSCRIPTEN)
            target_compile_options(${target} PRIVATE -msimd128)
        endif()
    endif()
endfunction()
