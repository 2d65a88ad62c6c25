from rangeband.rules.sheets.sheet import Sheet as Sheet  # TEMPORARY
