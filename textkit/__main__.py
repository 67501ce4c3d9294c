from textkit.cli.app import main

main()
