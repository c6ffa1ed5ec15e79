from counterturn_server.cli import main

main()
