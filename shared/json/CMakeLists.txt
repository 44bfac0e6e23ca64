add_library(json STATIC
    json.c
    report.c
    spelling.c
    validate.c
    value.c)
target_link_libraries(json PUBLIC shared PkgConfig::CJSON PRIVATE PkgConfig::UTF8PROC m)
