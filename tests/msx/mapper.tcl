# Prints the mapper that openMSX takes its cartridge to have.
after time 0 {
    puts stderr "mapper: [machine_info device [lindex [machine_info slot 1 0 1] 0]]"
    exit
}
