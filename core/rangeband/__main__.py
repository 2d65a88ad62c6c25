from rangeband.cli import main

main()
