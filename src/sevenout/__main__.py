from sevenout.cli.app import main

main()
