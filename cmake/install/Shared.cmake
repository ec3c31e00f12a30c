# The programs look for this folder from their own.
install(DIRECTORY games/ DESTINATION share/tactus/templates COMPONENT tools
    PATTERN generator EXCLUDE PATTERN out EXCLUDE PATTERN __pycache__ EXCLUDE)
install(DIRECTORY editors DESTINATION share/tactus COMPONENT tools PATTERN node_modules EXCLUDE)
