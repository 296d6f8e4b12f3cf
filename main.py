from essgui.cli.main import program

program()
