from essgui.cli.main import main

main()
